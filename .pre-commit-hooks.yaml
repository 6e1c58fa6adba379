- id: prgate
  name: prgate
  description: Checks the open pull request's description against the commit that is being pushed.
  entry: prgate hook pre-push
  language: python
  stages: [pre-push]
  always_run: true
  pass_filenames: false
  # A push that is let through unchecked says why, and pre-commit would hide that line.
  verbose: true
  minimum_pre_commit_version: "3.2.0"
