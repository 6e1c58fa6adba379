"""The rules of `prgate check`, in three families."""
