"""The application on a computer: sockets, threads, processes and the tunnel."""
