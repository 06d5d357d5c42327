"""The course's rules: perceptron, hidden layer, Kohonen map, growing map."""
