"""Questions about a network or an alphabet: noise, separability, rates, map quality."""
