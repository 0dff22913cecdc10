"""The sense encoders: which languages each reads, and the published model that it was trained from."""

from dataclasses import dataclass
from pathlib import Path

from hermit_core.base.errors import HermitError

WEIGHTS_FOLDER = Path(__file__).parent / "weights"
DIMENSIONS = 384


@dataclass(frozen=True)
class Encoder:
    name: str
    """Saved senses hold this name, so other weights need another."""
    languages: tuple[str, ...]
    base_model: str
    revision: str
    tokeniser_checksum: str
    model_checksum: str

    @property
    def checksums(self) -> dict[str, str]:
        """The SHA-256 of each file of the base model that is used."""
        return {"tokenizer.json": self.tokeniser_checksum, "model.safetensors": self.model_checksum}

    @property
    def weights(self) -> Path:
        """What Hermit's training adds to the base model."""
        return WEIGHTS_FOLDER / f"{self.name}.safetensors"


ENGLISH = Encoder(
    "english-1",
    ("en",),
    "sentence-transformers/all-MiniLM-L12-v2",
    "a50ef00143b4d5391434df20ae11632588ac25be",
    tokeniser_checksum="be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
    model_checksum="d2d541e5f101695ae495eacd867a8d025ecfe8f9674fb23aa6cf93cdb60a5542",
)
MULTILINGUAL = Encoder(
    "multilingual-1",
    # Those on the base model's card, and Bosnian and Nynorsk, which are close to Croatian and Bokmål.
    (
        *("ar", "bg", "bs", "ca", "cs", "da", "de", "el", "es", "et", "fa", "fi", "fr", "gl", "gu", "he", "hi"),
        *("hr", "hu", "hy", "id", "it", "ja", "ka", "ko", "ku", "lt", "lv", "mk", "mn", "mr", "ms", "my", "nb"),
        *("nl", "nn", "pl", "pt", "ro", "ru", "sk", "sl", "sq", "sr", "sv", "th", "tr", "uk", "ur", "vi", "zh"),
    ),
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    tokeniser_checksum="2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
    model_checksum="eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
)
ENCODERS = {encoder.name: encoder for encoder in (ENGLISH, MULTILINGUAL)}


def encoder_for(language: str) -> Encoder | None:
    return next((encoder for encoder in ENCODERS.values() if language in encoder.languages), None)


def required_encoder(language: str) -> Encoder:
    if not (encoder := encoder_for(language)):
        raise HermitError(f"No sense encoder knows the language {language!r}.")
    return encoder


def encoder_named(name: str) -> Encoder:
    if name not in ENCODERS:
        raise HermitError(f"These senses were made by the encoder {name!r}, which this Hermit lacks. Upgrade Hermit.")
    return ENCODERS[name]
