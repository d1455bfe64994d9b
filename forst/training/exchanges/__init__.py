"""Training the model that cuts, pairs and heads exchanges."""
