"""Taggers, drafts and inventories as the headers and arrays of an archive. Reading checks that they are sound."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from hermit_core.base.columns import Array, strings
from hermit_core.corpus.contexts import Target
from hermit_core.inventory.archive import nest, nested, pack, read_arrays, read_header, require, within
from hermit_core.inventory.inventory import Draft, Inventory, Sense, overlap_of
from hermit_core.inventory.tagger import Tagger
from hermit_core.senses.clustering import Clustering
from hermit_core.senses.params import Params
from hermit_core.senses.senses import NOISE

Record = Mapping[str, Any]


def target_of(record: Record) -> Target:
    add, drop = (tuple(map(str, record[name])) for name in ("add_forms", "drop_forms"))
    return Target(str(record["word"]), add, drop, record["pos"] and str(record["pos"]))


def params_record(params: Params) -> Record:
    """Every setting that applies is written out, so that a file means the same when a preset's values change."""
    return {"preset": params.preset} | params.values_of(params.method.settings) | params.changes


def params_of(record: Record) -> Params:
    """The preset decides the method, so that a file cannot name a module to import."""
    values = dict(record)
    return Params.of_those_that_apply(values.pop("preset"), values)


def tagger_record(tagger: Tagger) -> tuple[Record, dict[str, Array]]:
    prototypes = tagger.prototypes
    record = {
        "target": asdict(tagger.target),
        "language": tagger.language,
        "params": params_record(tagger.params),
        "names": tagger.names,
        "key_words": prototypes.key_words or None,
        "exceptions": [[f"{mark:x}", sense] for mark, sense in tagger.exceptions.items()],
    }
    return record, {"prototypes": prototypes.centroids, "owners": tagger.owners, **nest("space", tagger.space.state())}


def tagger_of(record: Record, arrays: Mapping[str, Array]) -> Tagger:
    centroids, owners = arrays["prototypes"], arrays["owners"]
    names = tuple(map(str, record["names"]))
    exceptions = {int(mark, 16): sense for mark, sense in record["exceptions"]}
    key_words = tuple(tuple(map(str, words)) for words in record["key_words"] or ())
    require(not key_words or len(key_words) == len(owners))
    require(centroids.ndim == 2 and len(centroids) and np.isfinite(centroids).all())
    require(names and within(owners, len(centroids), NOISE, len(names)))
    require(all(sense in range(NOISE, len(names)) for sense in exceptions.values()))
    target, params = target_of(record["target"]), params_of(record["params"])
    space, prototypes = (
        params.method.restore(nested("space", arrays), params),
        Clustering(centroids, key_words=key_words),
    )
    return Tagger(target, str(record["language"]), params, space, prototypes, owners, names, exceptions)


def pack_draft(draft: Draft) -> bytes:
    record, arrays = tagger_record(draft.tagger)
    columns = {"fingerprints": draft.fingerprints, "clusters": draft.clusters.astype(np.int16)}
    return pack({**record, "ids": draft.ids.tolist()}, arrays | columns)


def unpack_draft(packed: bytes, draft: str) -> Draft:
    record, arrays = read_header(packed), read_arrays(packed)
    tagger, ids = tagger_of(record, arrays), strings(map(str, record["ids"]))
    require(within(arrays["clusters"], len(ids), -1, len(tagger.owners)))
    require(within(arrays["fingerprints"], len(ids), -(2**63), 2**63))
    return Draft(tagger, ids, arrays["fingerprints"], arrays["clusters"].astype(np.int64), draft)


def pack_inventory(inventory: Inventory) -> bytes:
    """All but the draft, which many steps of an inventory share."""
    record = {"senses": [asdict(sense) for sense in inventory.senses], "notes": inventory.notes}
    marks = {"fixed": inventory.fixed, "starred": inventory.starred}
    return pack(record, {"labels": inventory.labels.astype(np.int16), **marks})


def unpack_inventory(packed: bytes, draft: Draft) -> Inventory:
    record, arrays = read_header(packed), read_arrays(packed)
    entries = record["senses"]
    labels, fixed, starred = arrays["labels"], arrays["fixed"].astype(bool), arrays["starred"].astype(bool)
    require(within(labels, len(draft.ids), NOISE, len(entries)))
    require(entries and labels.shape == fixed.shape == starred.shape)
    labels = labels.astype(np.int64)
    if all("shaped" in entry for entry in entries):
        shaped = [bool(entry["shaped"]) for entry in entries]
    else:
        shaped = _seem_shaped(draft, np.where(fixed, NOISE, labels), len(entries))
    senses = tuple(
        Sense(str(entry["name"]), bool(entry["named"]), str(entry["note"]), is_shaped)
        for entry, is_shaped in zip(entries, shaped, strict=True)
    )
    notes = {int(row): str(note) for row, note in record["notes"].items()}
    return Inventory(draft, senses, labels, fixed, starred, notes)


def _seem_shaped(draft: Draft, free_labels: Array, count: int) -> list[bool]:
    """Format 1 did not record merges and splits, so they are read off the contexts that are not fixed.

    A merged sense has most of several clusters. The part that was split off has most of none, and came from the
    cluster that it has most contexts of.
    """
    known = (draft.clusters >= 0) & (free_labels != NOISE)
    overlap = overlap_of(draft.clusters[known], free_labels[known], len(draft.tagger.owners), count)
    owners = overlap.argmax(axis=1)
    owned = np.bincount(owners[overlap.any(axis=1)], minlength=count)
    split_off = (owned == 0) & overlap.any(axis=0)
    shaped = (owned > 1) | split_off
    shaped[owners[overlap.argmax(axis=0)[split_off]]] = True
    return [bool(flag) for flag in shaped]
