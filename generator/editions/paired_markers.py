"""The span of a secret, by its old name."""

from generator.editions.markers.span import Span

__all__ = ["Span"]
