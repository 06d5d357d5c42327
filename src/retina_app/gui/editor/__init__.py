"""The left column: gallery, retina and verdict."""
