"""The official scores, baselines and confidence intervals."""
