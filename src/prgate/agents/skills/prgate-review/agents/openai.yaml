interface:
  display_name: "prgate: review"
  short_description: "Clear a pending review of this branch"
  default_prompt: "Use $prgate-review to review this branch and settle the findings."
policy:
  allow_implicit_invocation: true
