"""What a contributing guide asks. `reader.read_guide` is the way in."""
