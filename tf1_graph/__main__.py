from tf1_graph.cli import main

if __name__ == "__main__":
    main()
