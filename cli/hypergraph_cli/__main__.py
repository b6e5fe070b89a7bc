from hypergraph_cli import main

main()
