"""Teaching the engines. It needs PyTorch: `scripts/environment train`."""

import os

# Set before numpy loads. Its threads would only spin on matrices this small.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
