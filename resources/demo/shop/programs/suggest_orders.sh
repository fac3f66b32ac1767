#!/bin/sh
# Stands in for a buyer's program. Usage: suggest_orders.sh DEPARTMENT PARAM2 JOB
echo "Suggested orders for ${1:-all departments}"
echo
echo "Estuary Wholesale    $(($3 % 7 + 4)) cases"
echo "Hill Farm Foods      $(($3 % 5 + 2)) cases"
echo "Saltings Preserves   $(($3 % 3 + 2)) cases"
