interface:
  display_name: "prgate: guidelines"
  short_description: "Write and check agent instruction files"
  default_prompt: "Use $prgate-guidelines to check my edit of the instruction files."
policy:
  allow_implicit_invocation: true
