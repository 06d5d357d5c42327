"""What scripts call: `retina_app` offers these names."""
