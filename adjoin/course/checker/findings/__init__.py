"""Findings: explanations of a wrong answer, made by running it and tracing what it does.

`analysis` is the place to start. It runs the other modules and chooses among their results.

`tracing` runs a copy of the student's `program` on the counterexample. These read that trace:
    crashes       the values in the line that crashed, or in the endless loop
    slicing       the statements that led to a wrong value (a dynamic slice)
    control_flow  why a line ran or did not run, and why a loop ended
    recursion     the deepest wrong call whose own calls were right
    changes       wrong changes to an argument, wrong output, and lists kept between calls
    mutations     a change to one expression that makes every test case pass
These run more test cases:
    behaviour     a description that is true of all the cases
    conditions    a property of the input that makes the failure come and go
    missed_lines  the lines of pieces that a line finder does not find
"""
