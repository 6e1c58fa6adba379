"""The test runners. To add one, write its record in a file here, and list it below."""

from prgate.features.prove.runners.cargo import CARGO
from prgate.features.prove.runners.go import GO
from prgate.features.prove.runners.jest import JEST
from prgate.features.prove.runners.node import NODE
from prgate.features.prove.runners.pytest import PYTEST
from prgate.features.prove.runners.unittest import UNITTEST
from prgate.features.prove.runners.vitest import VITEST

# Where two fit, the first is taken: pytest also runs unittest's files. Any other command is `junit.ANY_COMMAND`.
RUNNERS = (PYTEST, UNITTEST, VITEST, JEST, NODE, GO, CARGO)
