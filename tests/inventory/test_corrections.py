from dataclasses import replace

import numpy as np
import pytest

from hermit_core import HermitError
from hermit_core.inventory import corrections as fix
from hermit_core.inventory.adoption import adopt, learnt_labels, lost_senses
from hermit_core.inventory.archive import pack, read_arrays, read_header
from hermit_core.inventory.fair_scores import against_corrections, against_gold
from hermit_core.inventory.learning import learn, least_certain, split
from hermit_core.inventory.overlay import Overlay
from hermit_core.inventory.records import pack_inventory, unpack_inventory
from hermit_core.output import export
from hermit_core.senses.senses import NOISE


def over(overlay, inventory):
    return Overlay.of(inventory, overlay.contexts, overlay.vectors)


def members(overlay, sense, count=None):
    return np.flatnonzero(overlay.labels == sense)[:count]


def named(inventory):
    return np.array([*inventory.names, "noise"])[inventory.labels]


def test_merging_keeps_the_chosen_name_and_every_note(overlay):
    inventory = fix.annotate_sense(
        fix.annotate_sense(fix.rename(overlay.inventory, 3, " river \n side"), 3, "b"), 1, "a"
    )
    merged = fix.merge(inventory, [3, 1])
    sizes = overlay.inventory.sizes
    assert merged.sizes.tolist() == [sizes[0], sizes[1] + sizes[3], sizes[2]]
    assert (merged.names[1], merged.senses[1].note) == ("river side", "a\nb")
    assert not merged.fixed.any()


def test_moving_fixes_contexts_and_drops_an_emptied_sense(overlay):
    moved = fix.move(overlay.inventory, members(overlay, 1), 2)
    assert moved.names == tuple(overlay.inventory.names[sense] for sense in (0, 2, 3))
    assert (moved.fixed == (overlay.labels == 1)).all()
    assert (moved.labels[moved.fixed] == 1).all()
    assert fix.move(overlay.inventory, [0, 1], "new").sizes[-1] == 2
    assert not overlay.inventory.fixed.any()


@pytest.mark.parametrize(
    ("correct", "complaint"),
    [
        (lambda inventory: fix.rename(inventory, 0, "  "), "from 1 to 80"),
        (lambda inventory: fix.rename(inventory, 0, inventory.names[1]), "already a sense"),
        (lambda inventory: fix.move(inventory, [0], "noise"), "kept for"),
        (lambda inventory: fix.merge(inventory, [1, 1]), "two senses"),
        (lambda inventory: fix.mark_noise(inventory, slice(None)), "needs one sense"),
        (lambda inventory: fix.annotate(inventory, [0], "x" * 2001), "2,000"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(overlay, correct, complaint):
    with pytest.raises(HermitError, match=complaint):
        correct(overlay.inventory)


def test_marks_and_names_reach_the_export(overlay):
    first, second = members(overlay, 0)[-2:]
    inventory = fix.star(fix.mark_noise(fix.rename(overlay.inventory, 0, "money"), [first]), [second])
    corrected = over(overlay, fix.annotate(fix.annotate_sense(inventory, 0, "a firm"), [second], "=good"))
    table = export.table([corrected.annotated()])
    columns = "sense", "sense_name", "confidence", "fixed", "starred", "note", "sense_note"
    assert [table[name][first] for name in columns] == [0, "noise", 1, "yes", "", "", ""]
    assert [table[name][second] for name in columns] == [1, "money", 1, "yes", "yes", "=good", "a firm"]
    assert corrected.senses.descriptions[0].examples[0] == second
    assert corrected.corrections().answers == {"bank": {overlay.contexts.ids[second]: {"money": 1}}}
    assert np.flatnonzero(~corrected.scorable()).tolist() == [first, second]
    assert not fix.release(inventory, [second]).starred.any()


def test_splitting_parts_two_topics_and_leaves_the_fixed_with_the_name(freeze):
    texts = [f"loan cash bank credit {word}" for word in "abcde"] + [f"river mud bank reeds {word}" for word in "fgh"]
    overlay = freeze(texts, max_senses=1)
    assert split(overlay, 0).labels.tolist() == [0] * 5 + [1] * 3
    halves = split(over(overlay, fix.confirm(fix.rename(overlay.inventory, 0, "shore"), [7])), 0)
    assert halves.labels.tolist() == [1] * 5 + [0] * 3
    assert halves.names[0] == "shore"
    with pytest.raises(HermitError, match="cannot be split"):
        split(freeze(["the bank closed"] * 6), 0)


def test_learning_spreads_a_correction_to_the_contexts_like_it(freeze):
    texts = [f"loan cash bank credit {word}" for word in "abcdefgh"] + [f"river mud bank reeds {w}" for w in "ijkl"]
    overlay = freeze([*texts, "bank", "river mud bank reeds m"], max_senses=1)
    with pytest.raises(HermitError, match="nothing to learn"):
        learn(overlay)
    corrected = over(overlay, fix.mark_noise(fix.move(overlay.inventory, [8], "shore"), [13]))
    learnt = learn(corrected)
    assert learnt.labels.tolist() == [0] * 8 + [1] * 4 + [0, NOISE]
    assert (learnt.fixed == corrected.fixed).all()
    assert least_certain(over(overlay, learnt), 99).tolist()[0] == 12
    assert not {8, 13} & set(least_certain(over(overlay, learnt), 99).tolist())


def test_adopting_carries_names_by_overlap(overlay, freeze):
    named_all = overlay.inventory
    for sense in range(4):
        named_all = fix.rename(named_all, sense, f"mine {sense}")
    assert (named(adopt(named_all, overlay.inventory)) == named(named_all)).all()
    single = adopt(named_all, freeze(max_senses=1).inventory)
    assert single.names == ("mine 0",)
    assert [sense.name for sense in lost_senses(named_all, single)] == ["mine 1", "mine 2", "mine 3"]


@pytest.mark.parametrize("settings", [{"max_senses": 1}, {"threshold": 1, "max_senses": 12}, {"preset": "hermit"}])
def test_merges_and_splits_outlast_one_adoption_after_another(overlay, freeze, settings):
    shaped = split(over(overlay, fix.merge(overlay.inventory, [0, 3])), 1)
    assert [sense.shaped for sense in shaped.senses] == [True, True, False, True]
    adopted = adopt(adopt(shaped, freeze(**settings).inventory), overlay.inventory)
    assert (named(adopted) == named(shaped))[shaped.in_shaped_sense].all()
    assert learnt_labels(shaped) == learnt_labels(adopted) == 0


def test_releasing_a_whole_sense_lets_go_of_its_merge(overlay):
    merged = fix.merge(overlay.inventory, [0, 1])
    rows = np.flatnonzero(merged.labels == 0)
    assert fix.release_senses(merged, rows[1:], overlay.rows).senses[0].shaped
    assert len(adopt(fix.release_senses(merged, rows, overlay.rows), overlay.inventory).senses) == 4


def test_merges_and_splits_are_read_off_a_step_of_format_1(overlay):
    shaped = split(over(overlay, fix.merge(overlay.inventory, [2, 3])), 0)
    shaped = fix.move(shaped, members(overlay, 1, 2), "mine")
    header, arrays = read_header(packed := pack_inventory(shaped)), read_arrays(packed)
    for sense in header["senses"]:
        del sense["shaped"]
    assert unpack_inventory(pack(header, arrays), shaped.draft).senses == shaped.senses


@pytest.mark.parametrize("seed", range(6))
def test_nothing_automatic_changes_a_fixed_context(overlay, freeze, seed):
    random, inventory = np.random.default_rng(seed), overlay.inventory
    for sense in range(4):
        inventory = fix.rename(inventory, sense, f"mine {sense}")
    for sense in (0, 2, 3, "new", NOISE):
        inventory = fix.move(inventory, random.choice(len(overlay.labels), 4), sense)
    inventory = fix.annotate(fix.star(inventory, [5]), [6], "odd")
    other = freeze(preset="hermit", window=seed + 1).inventory
    for changed in (learn(over(overlay, inventory)), split(over(overlay, inventory), 0), adopt(inventory, other)):
        assert (named(changed) == named(inventory))[inventory.fixed].all()
        assert (changed.fixed == inventory.fixed).all() and (changed.starred == inventory.starred).all()
        assert changed.notes == inventory.notes
        assert changed.sizes.all() and len(set(changed.names)) == len(changed.names)


def test_corrections_outlast_contexts_that_come_and_go(overlay, freeze, bank_file, tmp_path):
    lines = bank_file.read_text("utf-8").splitlines()
    (tmp_path / "bank.csv").write_text("\n".join(lines[:61]), "utf-8")
    part, last = freeze(tmp_path / "bank.csv", threshold=1, max_senses=2), len(overlay.labels) - 1

    grown = Overlay.of(fix.move(part.inventory, [3], "mine"), overlay.contexts)
    assert len(grown.labels) == len(overlay.labels)
    assert grown.labels[:60].tolist() == [*part.labels[:3], 2, *part.labels[4:]]

    shrunk = adopt(fix.move(overlay.inventory, [last], "hidden"), part.inventory)
    assert Overlay.of(shrunk, part.contexts).senses.descriptions[shrunk.names.index("hidden")].size == 0
    back = Overlay.of(shrunk, overlay.contexts)
    assert back.inventory.names[back.labels[last]] == "hidden" and back.fixed[last]


def test_corrections_follow_their_sentences_when_a_file_is_edited(freeze):
    texts = ["the river bank", "a bank loan", "a bank loan", "the blood bank"]
    overlay = freeze(texts, max_senses=1)
    inventory = fix.annotate(fix.move(fix.move(overlay.inventory, [0], "shore"), [2], "copy"), [3], "medical")
    edited = Overlay.of(inventory, freeze(["snow in a bank", *texts[3:], *texts[:3]]).contexts)
    assert edited.fixed.tolist() == [False, False, True, False, True]
    assert named(edited.inventory)[edited.rows][[2, 4]].tolist() == ["shore", "copy"]
    assert edited.notes.tolist() == ["", "medical", "", "", ""]


def test_a_methods_own_key_words_last_while_their_clusters_do(overlay):
    draft = overlay.inventory.draft
    prototypes = replace(draft.tagger.prototypes, key_words=(("a", "b"), ("c",), ("d", "e"), ("d", "f", "g")))
    inventory = replace(overlay.inventory, draft=replace(draft, tagger=replace(draft.tagger, prototypes=prototypes)))
    corrected = over(overlay, fix.move(fix.merge(inventory, [2, 3]), members(overlay, 0)[::2], "new"))
    halved, untouched, merged, _ = (sense.key_words for sense in corrected.senses.descriptions)
    assert (untouched, merged) == (("c",), ("d", "e", "f", "g")) and "a" not in halved


def test_a_fixed_context_never_scores_for_the_labels_that_hold_it(overlay):
    corrected = over(overlay, fix.confirm(overlay.inventory, members(overlay, 0, 3)))
    assert against_gold(corrected).gold.instances == len(overlay.labels) - 3
    assert against_corrections(overlay.senses, corrected) is None

    corrected = over(overlay, fix.confirm(corrected.inventory, members(overlay, 1, 2)))
    scoring = against_corrections(overlay.senses, corrected)
    assert (scoring.gold.instances, scoring.gold.score(scoring.labels).ari) == (5, 1)
