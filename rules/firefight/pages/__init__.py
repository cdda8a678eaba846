"""The parts of sheets and rules pages that are alike."""
