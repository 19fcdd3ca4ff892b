"""Reading photos, videos and their sidecars. Nothing here imports Django."""
