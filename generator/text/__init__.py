"""The one Markdown parser: front matter, blocks, links, and edits that keep every other byte."""
