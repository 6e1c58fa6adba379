interface:
  display_name: "prgate: requirements"
  short_description: "Compile the contributing guide into policy"
  default_prompt: "Use $prgate-requirements to compile our contributing guide into prgate's policy."
policy:
  allow_implicit_invocation: true
