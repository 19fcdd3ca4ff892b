"""What users did, step by step, so that any one act can be taken back."""
