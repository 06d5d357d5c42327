"""The bundled alphabets."""
