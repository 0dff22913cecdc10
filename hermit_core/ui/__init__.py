"""The pages and what they share. Nothing else in the package imports Streamlit."""
