-- refuse() makes the transaction stuck, with this message, until somebody deals with it.
SELECT refuse('Account ' || :account || ' is already open') FROM account WHERE number = :account;
SELECT refuse('The first deposit cannot be negative') WHERE :deposit < 0;

INSERT INTO account (number, holder, balance) VALUES (:account, :holder, :deposit);
