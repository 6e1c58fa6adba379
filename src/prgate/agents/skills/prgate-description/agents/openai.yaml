interface:
  display_name: "prgate: description"
  short_description: "Write or audit a pull request description"
  default_prompt: "Use $prgate-description to write this branch's pull request description."
policy:
  allow_implicit_invocation: true
