"""Tables of any layout (edges, survey rows, matrices), in text files and in workbooks."""
