"""`prgate evaluate`: scores a model on labelled cases."""
