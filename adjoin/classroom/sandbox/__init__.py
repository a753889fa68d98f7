"""Worker processes for students' code. Each is confined, and limited in time and memory.

workers      the teacher's side: starts a worker, exchanges messages with it, and monitors it
fork_server  a process with none of the teacher's data, which forks to make each worker
worker_main  the worker's side: sets up its folder and its limits, and sends its messages
confinement  restricts what a worker may read and do, with the operating system's features
self_test    tests the confinement on this machine, before any student's code runs
"""
