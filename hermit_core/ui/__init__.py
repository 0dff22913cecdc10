"""The pages and what they share. Nothing else in the package imports Streamlit."""

from streamlit import net_util

# To print the server's address or to judge a visitor's origin, Streamlit contacts outside servers, and has no option
# against it. Hermit promises to contact nobody. However the app is started, this runs once and before any page.
vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)
