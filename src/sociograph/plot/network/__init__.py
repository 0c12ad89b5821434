"""The picture of a network: `draw` reads the options into a scene, and `render` draws it."""
