"""The pages on which a map is made, imported or fitted to its grid."""
