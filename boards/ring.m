9 9
x
**  *  **
*       *
         
   ***   
   ***   
   ***   
         
*       *
**  *  **
about: No gravity, round a forbidden centre: start a fight on one side and finish it on another.
