package config

import "github.com/velero-skew/velero-skew/internal/judge"

// Judge returns one that goes by accept and onLoss.
func (c *Config) Judge() judge.Judge {
	return judge.Judge{Accepts: c.Accept.accepts, RefuseLosses: c.OnLoss == OnLossRefuse, Strict: c.OnLoss == OnLossError}
}
