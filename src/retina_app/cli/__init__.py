"""The `retina` and `perceptron` commands: parse, call, print."""
