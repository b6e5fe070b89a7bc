// The pages that the run $run set aside, and why.
MATCH (:Run {key: $run})<-[aside:SET_ASIDE]-()
RETURN aside.url AS url, aside.reason AS reason
ORDER BY url
