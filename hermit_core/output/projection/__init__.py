"""Contexts as points in a plane: by PCA at once, and by UMAP, which keeps neighbours together, in a moment."""
