"""The last step: what an encoder sees in the same sentences that counts cannot."""

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from hermit_core.analysis.lesson import Lesson
from hermit_core.ui.lesson.parts import chosen_rows, context_html, cosine_table, prose, rows_picture
from hermit_core.ui.progress import progress
from hermit_core.ui.text import html_text


def encoder(lesson: Lesson, text: DeltaGenerator) -> None:
    with text:
        prose(
            "Counts find two contexts alike only if they share words. To them “loan” is as far from “mortgage” as "
            "from “heron”, while a shared “the” ties uses of two different senses.",
            "An encoder is a small neural network that reads the window in order. It was trained, on other words, to "
            "put a word near the definition of its sense. So uses can be alike with no word in common.",
            "Both tables are sorted by gold sense. Good vectors show a dark block for each. The semantic preset "
            "clusters the encoder's.",
            attempt="Click a pair that is pale on the left and dark on the right. What did the encoder have to know?",
        )
    encoded = lesson.encoder_cosines(progress)
    # It opens on the pair that the encoder finds most alike, beyond what the counts do.
    first, second = np.unravel_index(np.argmax(encoded - lesson.cosines), encoded.shape)
    row, other = pair = chosen_rows("encoded pair", lesson, [int(first), int(second)])
    order = np.argsort(lesson.contexts.gold, kind="stable").tolist()
    tables = "".join(
        f"<div><b>{title}: {cosines[row, other]:z.2f}</b>{cosine_table(cosines, order, pair)}</div>"
        for title, cosines in (("Counts", lesson.cosines), ("Encoder", encoded))
    )
    quotes = "".join(
        f'<p class="boxed quoted"><b>{at + 1}</b> {context_html(lesson, at)} '
        f"<small>{html_text(lesson.contexts.gold[at])}</small></p>"
        for at in pair
    )
    rows_picture(f'<div class="two-tables">{tables}</div>{quotes}', "encoded pair")
