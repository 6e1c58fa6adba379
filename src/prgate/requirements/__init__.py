"""What a pull request must do: each kind of `[[require]]` record, and the one way to hold a PR to it."""
