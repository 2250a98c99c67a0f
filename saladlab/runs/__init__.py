"""Playing games in chunks, on threads or a cluster, and keeping them in Parquet."""
