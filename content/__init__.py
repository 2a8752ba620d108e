"""The bundled settings, installed as `generator.content`."""
