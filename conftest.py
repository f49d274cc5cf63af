"""Settings for the unit tests and the notebook tests alike."""

import os

# Whether a progress bar appears depends on the clock, which must not decide a saved output.
os.environ["TQDM_DISABLE"] = "1"
