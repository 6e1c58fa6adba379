"""Makes an empty virtual environment at the path given, and prints where this interpreter's packages are."""

import json
import os
import site
import sys
import sysconfig
import venv

if __name__ == "__main__":
    venv.EnvBuilder(symlinks=os.name != "nt").create(sys.argv[1])
    folders = [*site.getsitepackages(), site.getusersitepackages()]
    in_use = [folder for folder in sys.path if folder in folders and os.path.isdir(folder)]
    about = {"prefix": sys.prefix, "packages": in_use, "programs": sysconfig.get_path("scripts")}
    print(json.dumps({**about, "is_virtual": sys.prefix != sys.base_prefix}))
