6 7
x
       
       
       
       
       
       
gravity: on
about: Connect Four as it comes in the box: drop pieces, and make a line of four.
