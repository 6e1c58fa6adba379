"""Works out which programs a shell command would start, and with what, without running any of it.

`grammar` and `words` read the text into `syntax`; `flow` and `bash` walk that, with `expansion` for words, and
`commands`, `wrappers` and `programs` for single commands. `powershell` is a much smaller reader with the same
result. Whatever only running it could tell is an `unknown` inside the text that it affects.
"""
