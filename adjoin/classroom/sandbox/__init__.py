"""Processes for students' code: each is confined, watched for time and memory, and ended.

workers      the teacher's side: starts a worker, exchanges messages with it, and watches it
fork_server  a process that holds nothing of the teacher's, and copies itself to make each worker
serving      a worker's side: its folder, its limits and its messages
confinement  what a worker may read and do, by the system's own means
proof        tries the confinement on this machine, before any student's code runs
"""
