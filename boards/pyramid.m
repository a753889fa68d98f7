6 9
x
**** ****
***   ***
**     **
*       *
         
         
gravity: on
about: Drop pieces into a pyramid: the higher you build, the less room there is.
