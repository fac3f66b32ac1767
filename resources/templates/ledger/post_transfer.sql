-- Both sides post in one commit, or neither does.

-- refuse() makes the transfer stuck, with this message, until somebody deals with it.
SELECT refuse('The amount must be above zero') WHERE :amount <= 0;
SELECT refuse('A transfer needs two different accounts') WHERE :from_account = :to_account;
SELECT refuse('There is no account ' || :from_account)
WHERE NOT EXISTS (SELECT 1 FROM account WHERE number = :from_account);
SELECT refuse('There is no account ' || :to_account)
WHERE NOT EXISTS (SELECT 1 FROM account WHERE number = :to_account);
SELECT refuse('Account ' || :from_account || ' would be overdrawn')
FROM account WHERE number = :from_account AND balance < :amount;

UPDATE account SET balance = balance - :amount WHERE number = :from_account;
UPDATE account SET balance = balance + :amount WHERE number = :to_account;
