/** Has a runner in no club, a club with no runners, a shoe with no runner, empty cells and ties. */
export const RUNNING_CLUB = `
CREATE TABLE clubs (club_id int PRIMARY KEY, name text, city text, num_coaches int, budget_millions double precision);
CREATE TABLE runners (runner_id int PRIMARY KEY, first_name text, last_name text, country text, age int,
  weight_kg double precision, height int, zip_postcode text, club_id int REFERENCES clubs (club_id));
CREATE TABLE races (race_id int PRIMARY KEY, title text, surface text, distance_miles double precision,
  fee_cents int, climb int, v_max int, start_city text, end_city text);
CREATE TABLE entries (entry_id int PRIMARY KEY, runner_id int REFERENCES runners (runner_id),
  race_id int REFERENCES races (race_id), status text, duration_ms int, entry_date date);
CREATE TABLE shoes (shoe_id int PRIMARY KEY, runner_id int REFERENCES runners (runner_id), brand text, price double precision);
COMMENT ON COLUMN races.climb IS 'Total ascent, in metres';
COMMENT ON COLUMN races.v_max IS 'Speed limit of the course';
INSERT INTO clubs VALUES (1, 'Harriers', 'Leeds', 4, 1.5), (2, 'Striders', 'Leeds', 2, 0.4),
  (3, 'Pacers', 'Ghent', 7, 2.5), (4, 'Trotters', 'Porto', 1, 0.1);
INSERT INTO runners VALUES (1, 'Aa', 'Alpha', 'France', 52, 70, 180, 'A1', 1), (2, 'Bb', 'Beta', 'France', 24, 55, 165, 'B2', 1),
  (3, 'Cc', 'Gamma', 'Kenya', 52, 58, 171, 'C3', 1), (4, 'Dd', 'Delta', 'Kenya', 45, 61, 175, NULL, 2),
  (5, 'Ee', 'Epsilon', 'Peru', 19, 82, 190, 'E5', 3), (6, 'Ff', 'Zeta', 'Peru', NULL, NULL, NULL, 'F6', 3),
  (7, 'Gg', 'Eta', NULL, 33, 66, 160, 'G7', NULL);
INSERT INTO races VALUES (1, 'Canal Dash', 'Road', 3.1, 1500, 20, 30, 'Arles', 'Nimes'), (2, 'Moor Loop', 'Trail', 13.1, 3000, 640, 20, 'Nimes', 'Arles'),
  (3, 'Ridge Loop', 'Trail', 26.2, 6000, 1800, 15, 'Arles', 'Arles'), (4, 'Stadium Mile', 'Track', 1, 500, 0, 40, 'Nimes', 'Nimes'),
  (5, 'Bridge Run', 'Road', 6.2, 2000, NULL, 30, 'Arles', 'Nimes');
INSERT INTO entries VALUES (1, 1, 1, 'finished', 1200000, '2025-05-01'), (2, 1, 2, 'finished', 6300000, '2026-02-03'),
  (3, 1, 3, 'withdrawn', NULL, '2026-02-20'), (4, 2, 1, 'finished', 1500000, '2025-05-01'), (5, 2, 5, 'finished', 3000000, '2025-09-09'),
  (6, 3, 2, 'finished', 5400000, '2026-02-03'), (7, 4, 3, 'finished', 14400000, '2026-03-01'), (8, 4, 2, NULL, NULL, '2026-02-03'),
  (9, NULL, 1, 'withdrawn', NULL, '2025-05-01');
INSERT INTO shoes VALUES (1, 1, 'Fleet', 100), (2, 1, 'Grip', 140), (3, 2, 'Fleet', 90), (4, 3, 'Grip', 160),
  (5, 5, 'Fleet', 60), (6, 5, 'Fleet', 75), (7, NULL, 'Grip', 200);
`;
