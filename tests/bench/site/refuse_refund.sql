SELECT refuse('A refund of ' || :amount || ' needs approval');
