"""Files made from a run or a collection: the report and the exports."""
