"""Files in and out: text grids, tables, images, projects."""
