"""Floor plans and clue diagrams, drawn as SVG."""
