"""Natural language for the renderer: prose around addresses, notes and non-addresses."""

from trainer.render.text.writer import Slot, Writer

__all__ = ["Slot", "Writer"]
