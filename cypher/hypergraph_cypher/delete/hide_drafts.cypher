// Leave the unfinished runs of the collection $collection to the next sweep.
MATCH (part:HypergraphDraft {draftIn: $collection})
REMOVE part:HypergraphDraft
SET part:HypergraphDiscarded
RETURN count(*) AS hidden
